"""The language's rules that need no more than a sentence, each with its code and that sentence.

A `{0}` stands for a type, a declaration or a piece of code, and `{0:a}` puts "a" or "an" before it.
"""

from enum import Enum

from lenient_core.diagnostics.codes import Code

_ANNOTATION, _CASE, _ERASED, _RECORD = Code.BAD_ANNOTATION, Code.BAD_CASE, Code.ERASED_TYPE, Code.BAD_RECORD
_ARGUMENTS, _FUNCTION, _MISUSED = Code.WRONG_TYPE_ARGUMENTS, Code.BAD_FUNCTION, Code.MISUSED_TYPE
_CLASH, _SEALED, _SUPER = Code.BAD_OVERRIDE, Code.NOT_PERMITTED, Code.BAD_SUPERTYPE


class Rule(Enum):
    def __init__(self, code: Code, sentence: str) -> None:
        self.code = code
        self.sentence = sentence

    # Type arguments and type variables
    OUTSIDE_BOUND = _ARGUMENTS, "{1} must be {2:a}, and {0} is not one"
    TYPE_ARGUMENT_COUNT = _ARGUMENTS, "this call must give {0} as many type arguments as it has: {1}"
    NEEDLESS_DIAMOND = _ARGUMENTS, "{0} takes no type arguments, so it needs no `<>`"
    DIAMOND_WITH_ARGUMENTS = _ARGUMENTS, "a constructor takes type arguments only if its class is given some"
    VARIABLE_WITH_ARGUMENTS = _ARGUMENTS, "{0} is a type variable, so it takes no type arguments"
    HALF_RAW = _ARGUMENTS, "give type arguments both to {0} and to the class around it, or to neither"
    STATIC_IN_GENERIC = _ARGUMENTS, "{0} is static, so the class before it takes no type arguments here"
    WILDCARD_NOT_ALLOWED = _ARGUMENTS, "a `?` cannot stand here: name the exact type"
    GENERIC_ARRAY = _ERASED, "an array of {0} cannot be made, since {0} is not known when the program runs"
    UNTESTABLE_TYPE = (
        _ERASED,
        "{0} cannot be tested for, since type arguments are not kept when the program runs",
    )
    NEW_VARIABLE = _ERASED, "`new` needs a class, and {0} is a type variable"
    VARIABLE_LITERAL = _ERASED, "{0} is a type variable, so it has no `.class`"
    CAUGHT_VARIABLE = _ERASED, "`catch` needs a class, and {0} is a type variable"
    GENERIC_EXCEPTION = _ERASED, "an exception cannot be generic, or be an inner class of a generic class"
    STATIC_VARIABLE = (
        Code.STATIC_CONTEXT,
        "static code cannot use {0}, which may be another type for each object",
    )
    MEMBER_OF_VARIABLE = _MISUSED, "{0} is a type variable, so it has no classes in it"
    VOID_VARIABLE = _MISUSED, "only a method can be `void`"
    NOT_A_CLASS = _MISUSED, "a class or an interface is needed here, and {0} is neither"
    BOUND_AFTER_VARIABLE = _MISUSED, "no further bound may follow the type variable {0}"
    CLASS_AS_LATER_BOUND = _MISUSED, "{0} is a class, and only the first bound may be one"
    NOT_ENCLOSING = _MISUSED, "this code is not inside {0}"
    NOT_CANONICAL = Code.BAD_IMPORT, "an import must name the class that declares it: {0}"
    NOT_REQUIRED = Code.BAD_IMPORT, "this import needs the line `requires {0};` in `module-info.java`"
    EXPORTS_NOTHING = Code.BAD_IMPORT, "the module has no class in {0}, so it cannot export that package"

    # Creating objects and calling methods
    NO_ENCLOSING_INSTANCE = Code.STATIC_CONTEXT, "{0:a} belongs to {1:a}, and there is none at hand here"
    NO_OBJECT_AROUND = Code.STATIC_CONTEXT, "this code is static, so it has no {0} at hand"
    NEEDLESS_OUTER = _MISUSED, "{0} is not an inner class, so no object stands before its `new`"
    INTERFACE_CONSTRUCTOR = _ARGUMENTS, "{0} is an interface, so it has no constructor to take type arguments"
    UNNAMEABLE_DIAMOND = _ARGUMENTS, "a class with a body cannot use `<>` here, since its type has no name"
    DIAMOND_ADDS_METHOD = (
        Code.OVERRIDES_NOTHING,
        "{0} overrides nothing, which a class made with `<>` requires",
    )
    ABSTRACT_THROUGH_SUPER = _MISUSED, "{0} is abstract in {1}, so `super` has no such code to call"
    STATIC_OF_INTERFACE = Code.STATIC_CONTEXT, "{0} is a static method of {1}, so call it on that name"
    INDIRECT_SUPER = (
        _MISUSED,
        "{0} must be an interface that this class names, and that no other of them extends",
    )
    ENUM_CALLS_SUPER = Code.CONSTRUCTOR_CALL, "an enum's constructor cannot call `super`"
    EARLY_ENUM_STATIC = (
        Code.FORWARD_REFERENCE,
        "{0} has no value yet while the enum's constants are being made",
    )

    # Lambdas and method references
    LAMBDA_PARAMETER = _FUNCTION, "this parameter is {0:a}, but the lambda is given {1:a}"
    NO_TARGET = (
        _FUNCTION,
        "a lambda or a method reference needs a place that says which interface it stands for",
    )
    REFERENCE_ARGUMENTS = _FUNCTION, "{0} cannot take what it would be given: {1}"
    REFERENCE_RESULT = _FUNCTION, "{0} gives {1:a}, but {2:a} is needed here"
    REFERENCE_WITHOUT_RESULT = _FUNCTION, "{0} returns nothing, but a result is needed here"
    REFERENCE_TO_ABSTRACT = Code.NOT_INSTANTIABLE, "no object of {0} can be made with `::new`"
    STATIC_REFERENCE = _FUNCTION, "{0} is static, so only the plain name {1} may stand before `::`"
    REFERENCE_THROWS = Code.UNREPORTED_EXCEPTION, "{0} can throw {1:a}, so write a lambda that catches it"

    # Statements
    LABEL_IN_USE = Code.DECLARED_TWICE, "a statement around this one already has the label {0}"
    RETURN_IN_INITIALIZER = Code.MISPLACED_JUMP, "an initializer cannot `return`"
    RETURN_IN_SWITCH = (
        Code.MISPLACED_JUMP,
        "a `switch` that gives a value is left with `yield`, not with `return`",
    )
    YIELD_OUTSIDE = Code.MISPLACED_JUMP, "`yield` belongs in a `switch` that gives a value"
    ENDLESS_INITIALIZER = Code.UNREACHABLE_CODE, "the end of an initializer must be reachable"
    CHANGING_RESOURCE = Code.CHANGING_CAPTURE, "{0} may change, so `try` cannot take it as a resource"
    NO_YIELD = Code.MISSING_RETURN, "this part of the `switch` can end without giving a value: add a `yield`"
    NO_RESULTS = Code.MISSING_RETURN, "this `switch` stands for a value, but none of its cases gives one"

    # Cases and patterns
    MIXED_CASES = _CASE, "a `switch` uses either `->` or `:` for all its cases"
    DOMINATED = _CASE, "this case is never reached, since {0} above it matches all that it does"
    TWO_CATCH_ALLS = _CASE, "{0} matches everything, so the `switch` cannot have a `default` too"
    FALLS_INTO_PATTERN = _CASE, "this pattern declares a variable, so no other case may run on into it"
    SHARED_PATTERN = _CASE, "a pattern that declares a variable needs a `case` and statements of its own"
    CONSTANT_FOR_OBJECT = _CASE, "the `switch` is on {0:a}, so its cases must be patterns, such as `String s`"
    NULL_FOR_PRIMITIVE = _CASE, "{0:a} is never `null`"
    FALSE_GUARD = _CASE, "this condition is always false, so its case is never reached"
    NOT_A_RECORD = _CASE, "only a record can be taken apart in a pattern, and {0} is not one"
    COMPONENT_COUNT = _CASE, "the pattern needs one part for each component of {0}: {1}"

    # Supertypes
    CYCLIC_CLASS = Code.CYCLE, "{0} inherits from itself, or from a class inside it"
    CYCLIC_BOUND = Code.CYCLE, "the bound of {0} leads back to {0}"
    CYCLIC_CONSTRUCTOR = Code.CYCLE, "this call leads back to its own constructor, so it would never end"
    CYCLIC_ELEMENT = Code.CYCLE, "{0:a} cannot hold another, not even inside a further annotation"
    REPEATED_TYPE = Code.DECLARED_TWICE, "{0} is already in this list"
    TWO_PARAMETERIZATIONS = _SUPER, "nothing can be both {0:a} and {1:a}"
    RESERVED_SUPERTYPE = _SUPER, "no class may extend {0}: declare it with {1} instead"
    SAME_ERASURE = (
        _CLASH,
        "{0} in {1} and in {2} differ only in their generics, and neither overrides the other",
    )
    TWO_RESULTS = _CLASH, "{1} and {2} both have {0}, with result types that do not go together"
    TWO_DEFAULTS = _CLASH, "{1} and {2} both have {0}, so it must be overridden here to say which is meant"
    BAD_IMPLEMENTATION = _CLASH, "{0} is inherited from {1}, and does not fit its declaration in {2}"
    DEFAULT_FOR_OBJECT = (
        _CLASH,
        "an interface cannot give {0} a body, since that of `Object` always comes first",
    )
    STATIC_OVERRIDE = Code.OVERRIDES_NOTHING, "{0} is static, so it overrides nothing"

    # Sealed classes
    NOT_IN_PERMITS = _SEALED, "{1} is sealed, and does not permit {0}"
    LOCAL_OF_SEALED = _SEALED, "{0} is sealed, so no local or anonymous class can extend it"
    NEEDS_SEALING = _SEALED, "{1} is sealed, so {0} must be declared `final`, `sealed` or `non-sealed`"
    INTERFACE_NEEDS_SEALING = _SEALED, "{1} is sealed, so {0} must be declared `sealed` or `non-sealed`"
    NOTHING_SEALED = _SEALED, "{0} extends nothing that is sealed, so it cannot be `non-sealed`"
    NO_SUBCLASSES = _SEALED, "{0} is sealed, so it needs a subclass: in this file, or after `permits`"
    NOT_A_SUBCLASS = _SEALED, "{1} permits {0}, which does not name it as a supertype"

    # Records
    COMPONENT_NAME = _RECORD, "every object has a method {0}, so a component cannot have that name"
    ACCESSOR_NOT_PUBLIC = _RECORD, "{0} gives a component of the record, so it must be `public`"
    ACCESSOR_FORM = (
        _RECORD,
        "{0} gives a component, so it must return {1:a}, and be plain: no `static` or `throws`",
    )
    MUST_DELEGATE = _RECORD, "a constructor that does not take exactly the components must call `this(…)`"
    CANONICAL_ACCESS = _RECORD, "the constructor that takes the components must be as accessible as {0}"
    CANONICAL_PARAMETER = _RECORD, "this parameter must have the type and the name of the component {0}"
    CANONICAL_FORM = _RECORD, "the constructor that takes the components cannot have {0}"

    # Annotations
    NOT_AN_ANNOTATION = _ANNOTATION, "{0} is not an annotation"
    WRONG_PLACE = _ANNOTATION, "the annotation {0} cannot stand here"
    WRONG_QUALIFIER = _ANNOTATION, "this annotation is for a type, so it belongs right before {0}"
    REPEATED_ANNOTATION = _ANNOTATION, "the annotation {0} can stand here only once"
    MISSING_ELEMENTS = _ANNOTATION, "the annotation {0} needs a value for {1}"
    REPEATED_ELEMENT = _ANNOTATION, "{0} is given twice"
    UNNAMED_VALUE = (
        _ANNOTATION,
        "each of several values needs its name, as in `value = …`; an array needs `{{ }}`",
    )
    VALUE_NOT_CONSTANT = (
        _ANNOTATION,
        "an annotation needs a fixed value here: a literal, or a constant's name",
    )
    NOT_FUNCTIONAL = _ANNOTATION, "{0} is not an interface with exactly one abstract method"
    NOT_SAFE_VARARGS = _ANNOTATION, "`@SafeVarargs` is for a method with `...` that cannot be overridden"
    PACKAGE_ANNOTATION = _ANNOTATION, "a package is annotated in its `package-info.java`"
    ELEMENT_TYPE = _ANNOTATION, "an annotation holds only primitives, strings, classes, enums and annotations"
    ANNOTATION_FORM = _ANNOTATION, "an annotation and its elements cannot have {0}"
    ELEMENT_NAME = _ANNOTATION, "every annotation has a method {0}, so an element cannot have that name"
    DEFAULT_OUTSIDE = _ANNOTATION, "only an annotation's element has a `default` value"
    LOCAL_ANNOTATION = _ANNOTATION, "an annotation cannot be declared inside a method"
    CONTAINER_VALUE = (
        _ANNOTATION,
        "{1} must have a `value` that is an array of {0}, and defaults for the rest",
    )
    CONTAINER_MARKS = _ANNOTATION, "{1} holds repeats of {0}, so it needs a matching {2}"
    BAD_RECEIVER = _MISUSED, "a `this` parameter has the type and name of the object at hand, and no modifier"
