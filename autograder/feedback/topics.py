"""Names a misunderstanding twice: in words for people, and by an id for programs."""


class Topic(str):
    """The words of a topic. They may change; `id` never does, so only it decides anything."""

    id: str

    def __new__(cls, id: str, words: str) -> "Topic":
        topic = super().__new__(cls, words)
        topic.id = id
        return topic

    def __reduce__(self) -> tuple[type["Topic"], tuple[str, str]]:
        return Topic, (self.id, str(self))


CALLS_INPUT = Topic("calls_input", "Calls input")
KEEPS_ASKING = Topic("keeps_asking", "Keeps asking for input")
WRONG_ANSWERS = Topic("wrong_answers", "Wrong answers")


def raises(kind: str) -> Topic:
    """Return the topic of an exception, given its class's name."""
    return Topic(f"raises:{kind}", f"Raises {kind}")
