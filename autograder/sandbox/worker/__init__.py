"""Code that runs inside the sandbox. It imports nothing that knows an answer."""
