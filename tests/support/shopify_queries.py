"""What a GraphQL request to Shopify selects, and what it costs."""

from dataclasses import dataclass

from graphql import FieldNode, FragmentSpreadNode, parse, value_from_ast_untyped


@dataclass
class Field:
    """`key` is its name in the reply, and `first` its page size."""

    key: str
    first: int | None
    fields: list["Field"]
    of_one_type: bool


def fields_of(document, variables):
    """The operation's fields, with fragments spread and `@include` obeyed."""
    operation, *rest = parse(document).definitions
    fragments = {fragment.name.value: fragment for fragment in rest}

    def arguments(node):
        given = node.arguments or ()
        return {one.name.value: value_from_ast_untyped(one.value, variables) for one in given}

    def below(parent, of_one_type=False):
        for node in parent.selection_set.selections if parent.selection_set else ():
            if not all(arguments(directive)["if"] for directive in node.directives or ()):
                continue
            if isinstance(node, FieldNode):
                key, first = (node.alias or node.name).value, arguments(node).get("first")
                yield Field(key, first, list(below(node)), of_one_type)
            elif isinstance(node, FragmentSpreadNode):
                yield from below(fragments[node.name.value])
            else:
                yield from below(node, of_one_type=True)

    return list(below(operation))


def every(fields):
    for field in fields:
        yield field
        yield from every(field.fields)


def cost_of(fields):
    """An upper estimate: a point per object, times every page size above it."""
    total = 0
    for field in fields:
        if field.first:
            total += 2 + field.first * (1 + cost_of(field.fields))
        elif field.fields:
            total += (field.key not in ("nodes", "pageInfo")) + cost_of(field.fields)
    return total


def selected(data, fields):
    """`data`, less whatever was not asked for."""
    if data is None or not fields:
        return data
    if isinstance(data, list):
        return [selected(one, fields) for one in data]
    present = [field for field in fields if field.key in data or not field.of_one_type]
    return {field.key: selected(data[field.key], field.fields) for field in present}
