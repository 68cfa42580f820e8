"""Hints for the exceptions that beginners meet."""

import re

# By class name: (a pattern in the message, the hint). The first that matches wins.
_HINTS = {
    "NameError": [
        (r"name '(true|false|none|null|TRUE|FALSE)'",
         "Python spells these True, False and None, with one capital letter."),
        (r"name '(collections|itertools|math|random|statistics|sys|unittest|pytest)'",
         "import that module at the top of the file before you use it."),
        ("", "Python does not know that name. Check its spelling and capital letters, and that "
         "it is given a value before this line, in this function or at the top of the file."),
    ],
    "UnboundLocalError": [
        ("", "this variable is used before it has a value, often because no branch that assigns "
         "it ran. Give it a starting value at the top of the function."),
    ],
    "TypeError": [
        (r"'NoneType' object is not (iterable|subscriptable)|type 'NoneType' (has no len|is not)",
         "this value is None, not a list. Methods such as .sort() and .append() return None "
         "(sorted(items) returns a list), and so does a function that reaches no return."),
        ("NoneType", "one of these values is None. A function gives None when it ends without "
         "reaching a return, even if it prints the answer."),
        (r"missing \d+ required|takes .* (was|were) given|takes (no|exactly)|expected .* argument",
         "the call and the def disagree on the number of arguments. Compare them, and keep the "
         "parameters that the assignment gives. A method's first parameter is self."),
        ("keyword argument|multiple values for",
         "compare the names and order of the arguments in the call with those in the def."),
        (r"'(builtin_function_or_method|function|method)'",
         "a function is used here without being called. Follow its name with parentheses, not "
         "square brackets, and put its arguments inside."),
        ("not callable", "the name before the parentheses is not a function. Did you give a "
         "variable a function's name, such as sum or max, or use ( ) in place of [ ]?"),
        (r"'(int|float|bool)' (object is not (iterable|subscriptable)|has no len|is not)",
         "a single number is used where a list is needed. Check the order of the parameters; to "
         "repeat something n times, loop over range(n)."),
        ("indices must be", "what goes in [ ] must be an int. Use // rather than / to divide, and "
         "remember that 'for x in items' gives the values, not their positions."),
        ("cannot be interpreted as an integer",
         "an int is needed here. For the positions in a list, write range(len(items))."),
        ("unhashable", "a list cannot be a dictionary key or go into a set. Check the order of "
         "the parameters, or use a tuple."),
        ("not subscriptable", "this kind of value has no positions, so [ ] does not work on it. "
         "If it is a set, sorted(items) makes a list from it."),
        ("not supported between|unsupported operand|concatenate|can't multiply",
         "the two sides of this operator are different kinds of value, such as a list and a "
         "number. Check what each holds, and the order of the parameters."),
        ("", "a value on this line is of the wrong kind. Print each value just before the line "
         "to see which."),
    ],
    "IndexError": [
        ("", "that position is not in the list. A list of n items has positions 0 to n - 1, so "
         "check where the loop ends, any i + 1, and whether the list is shorter than you think."),
    ],
    "KeyError": [
        ("", "the dictionary or set does not have that key. Test with 'in' first, or use a "
         "dictionary's .get(key, default)."),
    ],
    "AttributeError": [
        ("^'NoneType'", "the value before the dot is None. Methods such as .sort() and .append() "
         "return None, and so does a function that reaches no return."),
        ("module '", "that module has nothing by this name. Check the spelling and capital "
         "letters, and that the definition is not indented inside something else."),
        ("^'(int|float|bool)'", "the value before the dot is a single number. Check which "
         "variable you meant, and the order of the parameters."),
        ("", "the value before the dot has nothing by this name. Check the spelling, that it is "
         "the kind of value you think, and, in your own class, that __init__ assigns it."),
    ],
    "ValueError": [
        ("not in list", ".index() and .remove() need the value to be in the list. Test with 'in' "
         "first."),
        ("unpack", "the number of variables on the left differs from the number of values."),
        ("empty", "this function needs at least one item. Handle the empty case first."),
        ("invalid literal|could not convert", "that text is not a number. Check it before you "
         "convert it."),
        ("", "a function was given a value that it cannot use. Print its arguments to see which."),
    ],
    "ZeroDivisionError": [("", "the value after /, // or % is 0. Handle that case first.")],
    "RecursionError": [
        ("", "a function keeps calling itself, directly or through another. Check that you call "
         "the function that you meant to, and that some case returns without calling again."),
    ],
    "ModuleNotFoundError": [
        ("'_?tkinter'", "this Python was installed without tkinter. Use the installer from "
         "python.org, or on Ubuntu install the package python3-tk."),
        ("", "check the spelling of the import. The grader has Python's standard library and the "
         "assignment's own files, but not other files or packages from your computer."),
    ],
    "ImportError": [
        ("", "that name could not be imported. Check its spelling in both files, and that two "
         "files do not import each other."),
    ],
    "NotImplementedError": [("", "this is not written yet. Replace the raise with your code.")],
    "MemoryError": [
        ("", "the program ran out of memory. Look for a loop that keeps adding to a list, such "
         "as the list that it is looping over."),
    ],
    "SystemExit": [
        ("", "exit() and quit() end the whole program. Use return to leave a function."),
    ],
    "EOFError": [
        ("", "nobody is there to answer input(). Remove it: a function gets its values from its "
         "parameters."),
    ],
    "PermissionError": [
        ("", "the grader does not allow files outside your folder, the network or new processes. "
         "The assignment needs none of them, so remove that code."),
    ],
    "FileNotFoundError": [
        ("", "that file is not there. The grader has only the files that the assignment names."),
    ],
    "AssertionError": [
        ("", "an assert found something other than what it expected. Work out the right answer "
         "by hand to see whether the code or the assert is wrong."),
    ],
    "RuntimeError": [
        ("during iteration", "the loop changes the collection that it is going through. Loop "
         "over a copy, such as list(items)."),
    ],
    "StopIteration": [("", "next() found no item. Give it a default, or use a for loop.")],
    "OverflowError": [("", "a number grew too large. Look for a loop that keeps multiplying.")],
}
_GENERAL = ("read the error's message, then make the same call yourself and print the values that "
            "this line uses.")


def hint_for(kind: str, message: str) -> str:
    """Return advice on an exception, given its class's name and its text."""
    return next((hint for pattern, hint in _HINTS.get(kind, [])
                 if re.search(pattern, message[:500])), _GENERAL)
