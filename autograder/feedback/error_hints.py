"""Hints for the exceptions that beginners meet. Each must be true of any assignment."""

import re

NO_COLUMN = ("if this is a table, it has no column or label with exactly that name. Print its "
             ".columns, and compare spelling, capitals and spaces.")
# By class name: (a pattern in the message, the hint). The first that matches wins.
_HINTS = {
    "NameError": [
        (r"name '(true|false|none|null|TRUE|FALSE)'",
         "Python spells these True, False and None, with one capital letter."),
        (r"name '(collections|csv|itertools|json|math|os|random|re|statistics|sys|turtle|unittest"
         r"|pytest|tkinter)'",
         "import that module at the top of the file before you use it."),
        ("name 'self'", "self exists only inside a method that has it as its first parameter."),
        ("", "Python does not know that name. Check its spelling and capital letters, and that "
         "it is given a value before this line, in this function or at the top of the file."),
    ],
    "UnboundLocalError": [
        ("", "no line has given this variable a value yet. If a loop or an if sets it, that part "
         "may not have run. Give it a starting value at the top of the function, or pass it in as "
         "a parameter if it comes from outside."),
    ],
    "TypeError": [
        (r"'NoneType' object is not (iterable|subscriptable)|type 'NoneType' (has no len|is not)",
         "this value is None. Methods such as .sort() and .append() return None (sorted(items) "
         "returns a list), and so does a function that reaches no return."),
        ("NoneType", "one of these values is None. Find where it came from. Methods such as "
         ".sort() and .remove() return None. So does a function that ends without reaching a "
         "return, even if it prints the answer."),
        ("^input expected at most", "input() takes one text. Join the parts with +."),
        (r"^sort\(\) takes no positional", "name the argument, as in .sort(key=...)."),
        (r"concatenate list \(not \"(int|float|str)\"\)",
         "+ joins two lists. Put a single item in brackets, as in items + [item]."),
        (r"\(\) takes no arguments$", "nothing here accepts the values in the parentheses. If this "
         "is your class, check that it has an __init__, with two underscores on each side."),
        (r"^\w+\.\w+\(\) (missing \d+ required|takes \d+ positional)",
         "the call and the def disagree on the number of arguments. Compare them, and keep the "
         "parameters that the assignment gives. A method's first parameter is self."),
        (r"missing \d+ required|takes .* (was|were) given|takes (no|exactly)|expected .* argument",
         "the call and the def disagree on the number of arguments. Compare them, and keep the "
         "parameters that the assignment gives."),
        ("keyword argument|multiple values for",
         "compare the names and order of the arguments in the call with those in the def."),
        (r"'type'|^type '", "a class itself is used here, where an object of it is needed. To make "
         "an object, follow the class's name with parentheses."),
        (r"'(builtin_function_or_method|function|method)'",
         "a function is used here without being called. Follow its name with parentheses, not "
         "square brackets, and put its arguments inside."),
        ("not callable", "the name before the parentheses is not a function. Did you give a "
         "variable a function's name, such as sum or max, or use ( ) in place of [ ]?"),
        (r"'(int|float|bool)' object is not subscriptable",
         "the value before a [ ] is a single number, which has no positions. Check what it holds."),
        (r"'(int|float|bool)' (object is not iterable|has no len|is not)",
         "a single number is used where several values are needed, as in a list or a string. "
         "Check what the variable holds. To repeat something n times, loop over range(n)."),
        ("'(str|tuple)' object (does not|doesn't) support item",
         "a string or a tuple cannot be changed. Build a new one."),
        ("indices must be", "what goes in [ ] must be an int. Use // rather than / to divide, and "
         "remember that 'for x in items' gives the values, not their positions."),
        ("cannot be interpreted as an integer",
         "an int is needed here. For the positions in a list, write range(len(items))."),
        ("unhashable", "this kind of value cannot be a dictionary key or go into a set. Numbers, "
         "strings and tuples can."),
        ("not subscriptable", "this kind of value has no positions, so [ ] does not work on it. "
         "If it is a set, sorted(items) makes a list from it."),
        (r"concatenate str|'(int|float)' and 'str'|'str' and '(int|float)'",
         "one side is a string and the other is not. Text from input() or a file is a string, "
         "even if it looks like a number. int(), float() and str() convert."),
        ("non-int of type 'str'|'str' and 'str'", "this is arithmetic on strings. Text from "
         "input() or a file is a string, even if it looks like a number. Convert it with int() or "
         "float()."),
        ("not supported between|unsupported operand|concatenate|can't multiply",
         "this operator does not work on these kinds of value. The message names them. Check what "
         "each side holds."),
        ("", "a value on this line is of the wrong kind. Print each value just before the line "
         "to see which."),
    ],
    "IndexError": [
        ("empty", "there is no item left to take. Find out why it is empty here."),
        ("^string", "that position is not in the string. A string of n characters has positions 0 "
         "to n - 1, and an empty one has none."),
        ("^tuple", "that position is not in the tuple. A tuple of n items has positions 0 to "
         "n - 1, so check where the loop ends, any i + 1, and whether the tuple is empty."),
        ("^pop index", ".pop(i) takes a position, and that one is not in the list. To take out a "
         "value, use .remove(value)."),
        ("out of range|out of bounds", "that position is not in the list. A list of n items has "
         "positions 0 to n - 1, so check where the loop ends, any i + 1, and whether the list is "
         "shorter than you think."),
    ],
    "KeyError": [
        ("Column not found|not in index|are in the .columns|not found in axis", NO_COLUMN),
        ("", "the dictionary or set does not have that key. Test with 'in' first, or use a "
         "dictionary's .get(key, default)."),
    ],
    "AttributeError": [
        ("^'NoneType' object has no attribute '(group|groups|groupdict|span)'",
         "re.search() and re.match() return None if the pattern is not found. Test for that "
         "before you use the match."),
        ("^'NoneType'", "the value before the dot is None. Methods such as .sort() and .append() "
         "return None, and so does a function that reaches no return."),
        ("partially initialized", "this module is used before it has finished loading. Check that "
         "two files do not import each other, and that no file of yours has a library's name."),
        ("^module '", "that module has nothing by this name. Check the spelling and capital "
         "letters. If the module is yours, the definition must be there, and not indented."),
        ("^type object '", "the name before the dot stands for a class, not for an object of it. "
         "If you meant an object, make one with parentheses. If not, check the spelling."),
        ("^'(builtin_function_or_method|function|method)'",
         "the name before the dot is a function. To use its result, call it with parentheses."),
        ("^'(int|float|bool)'", "the value before the dot is a single number. Check which "
         "variable you meant."),
        ("^'(str|tuple)' object has no attribute '(append|extend|insert|pop|remove|reverse|sort)'",
         "that method changes a list, and a string or a tuple cannot be changed. Use a list."),
        ("^'(str|list|tuple|dict|set)' object", "the message names the kind of value before the "
         "dot. Check that it is the kind you meant, and the spelling of the name after the dot."),
        ("has no attribute", "the value before the dot has nothing by this name. Check the "
         "spelling, that it is the kind of value you think, and, in your own class, that __init__ "
         "assigns it."),
    ],
    "ValueError": [
        ("truth value of an? (Series|DataFrame|array)", "a whole column or array is neither true "
         "nor false. Join such conditions with & and |, each in parentheses, not with `and` or "
         "`or`."),
        ("not in list", ".index() and .remove() need the value to be in the list. Test with 'in' "
         "first."),
        ("values to unpack", "the number of variables on the left differs from the number of "
         "values."),
        ("invalid literal for int", "int() takes only the text of a whole number. The message "
         "shows the text that it got."),
        ("could not convert", "that text is not a number. Check it before you convert it."),
        ("empty (sequence|range)|is empty",
         "this function needs at least one item. Find out why there is none here."),
        ("closed file", "the file is closed once its with block ends. Use it inside the block."),
        ("", "a function was given a value that it cannot use. Print its arguments to see which."),
    ],
    "ZeroDivisionError": [("", "something was divided by a value that is 0. Handle that case "
                           "first.")],
    "RecursionError": [
        ("", "a function keeps calling itself, directly or through another, and Python allows "
         "only about 1,000 calls deep. Check that some case returns without calling again, and "
         "that each call comes closer to it."),
    ],
    "ModuleNotFoundError": [
        ("", "the grader does not have that module. If it is a file of yours, only the files that "
         "the assignment names are graded, so upload it or move its code into one of those. If it "
         "is a package that the assignment tells you to use, tell the course staff."),
    ],
    "ImportError": [
        ("partially initialized", "two files import each other, or a file of yours has the name "
         "of a library. Let only one of them import the other, or rename yours."),
        ("cannot import name", "that module has nothing by this name. Check the spelling in both "
         "files, and that the definition is not indented inside something else."),
        ("relative import", "leave out the dot: write the module's full name after from."),
        ("", "the module was found, but could not be loaded. If the assignment tells you to use "
         "it, show this message to the course staff."),
    ],
    "NotImplementedError": [("", "this is not written yet. Replace the raise with your code.")],
    "MemoryError": [
        ("", "the program ran out of memory. Look for a loop that keeps adding to a list, or for "
         "one very large value."),
    ],
    "SystemExit": [
        ("", "exit() and quit() end the whole program. Use return to leave a function."),
    ],
    "PermissionError": [
        ("", "the grader does not let code use the network, start programs, or open files outside "
         "its own folder. Name a file without a folder, as in open(\"data.txt\")."),
    ],
    "FileNotFoundError": [
        ("", "that file is not there. The grader has only the files that the assignment names, "
         "and none of the folders of your computer."),
    ],
    "AssertionError": [
        ("", "an assert found something other than what it expected. Work out the right answer "
         "by hand to see whether the code or the assert is wrong."),
    ],
    "RuntimeError": [
        ("can't start new thread", "the grader has no room for another thread. If the assignment "
         "needs threads, tell the course staff."),
        ("during iteration", "the loop changes the collection that it is going through. Loop "
         "over a copy, such as list(items)."),
    ],
    "TclError": [
        ("display", "the grader has no screen, so importing your file must not open a window. "
         'Move those lines under `if __name__ == "__main__":`.'),
    ],
    "StopIteration": [("", "next() found no item. Give it a default, or use a for loop.")],
    "OverflowError": [("", "a number is too large for this operation. See where it grows.")],
}
# These come first on the student's own computer, where the grader's limits do not hold.
_AT_HOME = {
    "ModuleNotFoundError": [
        ("'_?tkinter'", "this Python was installed without tkinter. Use the installer from "
         "python.org, or on Ubuntu install the package python3-tk."),
        ("", "this Python cannot find that module. A file of yours must be beside check.py. A "
         "package must be installed first, with pip."),
    ],
    "PermissionError": [("", "this computer does not let the program use that file or folder.")],
    "FileNotFoundError": [
        ("", "that file is not there. Check its name, and that it is beside check.py."),
    ],
    "RuntimeError": [("can't start new thread", "the program starts too many threads.")],
}
_GENERAL = ("read the error's message, then make the same call yourself and print the values that "
            "this line uses.")


def hint_for(kind: str, message: str, at_home: bool = False) -> str:
    """Return advice on an exception, given its class's name and its text."""
    hints = (_AT_HOME.get(kind, []) if at_home else []) + _HINTS.get(kind, [])
    return next((hint for pattern, hint in hints if re.search(pattern, message[:500])), _GENERAL)
