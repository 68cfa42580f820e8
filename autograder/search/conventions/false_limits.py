"""Prose that only sounds like a limit on the inputs, as "A list of 4 numbers has 3 gaps" does.

Taken for one, it would make all cases alike, and code that works for those alone would pass.
"""

import re

from ..task.stated import COUNT, says

_LIMIT = (rf"(?!0\b){COUNT}(?: ?(?:x|×|by) ?\d+)?\b|\b\d{{3,}}\b|\b(?:non-?(?:empty|negative|zero)"
          r"|one|positive|odd|even|single|distinct|unique|sorted|(?:lower|upper)[- ]?case|capital"
          r"|(?:in|de|a)(?:creas|scend)ing|binary.search)\b")
_AS_WRITTEN = r"""(?<!\w)(?:"[^"]*"|'[^']*'|`[^`]*`)|\[[^][]*\]|\w\([^()]*\)"""
VERB = (r"(?:is|are|has|have|will|would|should|goes|(?:give|become|return|count|get|make|need|take"
        r"|cost|earn|mean|yield|stay|come|produce|result|print|score|win)s?)\b")
_SUBJECT = rf"(?:(?!\b(?:that|which|where|each|{VERB}))[^,:;])*"
_CLAUSE = r"(?:(?! but | if | when )[^,;:])*"
AN_EXAMPLE = r"(?:\b(?:for (?:example|instance)|e\.g\.)[,:]?|^suppose)"
_AN_INSTANCE = (rf"(?:{AN_EXAMPLE}|, so(?= an? ))"
                r""" (?![\d"'`]|between|from)[^)]*"""
                r"|^(?:when|if) \w+ is -?\d+(?: and \w+ is -?\d+)*,.*")
# The limit stands in the subject, and so picks a case. In "A hand has five cards" it does not.
_ONE_KIND = (rf"^(?:so )?(?:(?:for|in|with) (?=an? |{COUNT})(?!an? \d+ ?(?:x|by))"
             rf"(?![^,]* (?:integer|number|list|string) \w+,)(?:\S+ ){{0,4}}?(?:{_LIMIT})"
             rf"|(?=an? |(?:{_LIMIT}) \w+s\b){_SUBJECT}(?:{_LIMIT}){_SUBJECT}"
             rf" {VERB}(?! an? (?:list|tuple|str|dict)))(?:(?! if | when ).)*")
_DENIED = (r"(?P<denied>(?:not|n't|never) (?:necessarily|always|have to|need to|guaranteed|use|rely"
           r"|required|count on)|\bneed(?: not|n't)|\bno (?:guarantee|promise)|\bwithout using)\b"
           rf"{_CLAUSE}|(?P<unassumed>not|n't|never) assume\b[^.;]*")
_OPPOSITES = {"positive|non-?negative": "negative", "non-?empty": "empty"}
_THE_WORK = (r"\b(?:so that|to (?:get|give|produce|form|obtain))\b(?!.*\b(?:still|stay|remain))"
             rf"{_CLAUSE}|(?:^|: |\b(?:first|then),? )(?:use|make|build|create|keep) an? (?!binary)"
             r"(?:(?! from | of the | with | for | to )[^,;])*"
             r"|\b(?:turn|convert|change|sort|(?:re)?arrange)s? (?:\w+ ){1,2}into an? \S+")
AN_ASIDE = (r"^(?!.*(?:assum|guarantee))\(?(?:(?-i:Hint|HINT|Tip|TIP|Background)s?(?=:)"
            r"|remember|recall|typically|usually|(?:start|begin) by)\b.*")
THE_ANSWER = r"(?::returns?:|\breturns?(?::| -{3,}))(?:(?! :param| args:| precondition).)*"
_FOR_ALL = (r"(?<!no )(?<!not )(?<!n't )(assum|guarantee|\balways\b)|precondition|\b(only|must)\b"
            r"|\b(is|are|be) (given|passed|expected|represented|stored|used|typed|entered|read)")


def without_false_limits(prose: str) -> str:
    """Put "some" for each size, range or kind that is denied, or that only some values have."""
    def loosened(found: re.Match[str]) -> str:
        said = "" if found["unassumed"] else re.sub(
            f"(?i)(?P<kept>{_AS_WRITTEN})|{_LIMIT}", lambda one: one["kept"] or "some", found[0])
        return "".join(f" may be {other} " for limit, other in _OPPOSITES.items() if (
            found["denied"] or found["unassumed"]) and says(limit, found[0])) + said

    def cleared(at: int, sentence: str) -> str:
        is_general = says(_FOR_ALL, sentence)
        patterns = [_DENIED, THE_ANSWER, AN_ASIDE, *[_AN_INSTANCE, _THE_WORK] * (not is_general),
                    *[_ONE_KIND] * (at > 0 and not is_general),  # the first one states the task
                    *[r"^it is an? .*"] * (at == 1 and says("^return", prose))]
        return re.sub("(?i)" + "|".join(patterns), loosened, sentence)

    return "".join(cleared(*one) for one in enumerate(re.split(r"(?<=[.;] )(?<!e\.g\. )", prose)))
