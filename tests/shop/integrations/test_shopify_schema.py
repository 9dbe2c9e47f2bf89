"""Our documents and their variables, against the schema that Shopify publishes on npm."""

import gzip
import json
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from graphql import (
    NoDeprecatedCustomRule,
    build_client_schema,
    get_named_type,
    get_variable_values,
    parse,
    specified_rules,
    type_from_ast,
    validate,
)

from regulars.shop.integrations.shopify import open_shopify
from regulars.shop.integrations.shopify.admin import DATA, VERSION, document
from regulars.shop.orders.shop import Change
from regulars.shop.settings import ShopSettings
from regulars.storage.cache import cache_folder
from tests.support.shopify_server import ShopifyServer, parcel, transaction

pytestmark = pytest.mark.slow

PACKAGE = "@shopify/dev-mcp@1.16.0"
SCHEMA = f"admin_{VERSION}.json.gz"
NAMES = sorted(file.stem for file in DATA.glob("*.graphql"))


def fetch_schema(target):
    assert shutil.which("npm"), f"Install npm, which fetches Shopify's schema from {PACKAGE}."
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        subprocess.run(["npm", "pack", "--ignore-scripts", PACKAGE], cwd=folder, check=True)
        [packed] = Path(folder).glob("*.tgz")
        fetched = Path(folder) / SCHEMA
        with tarfile.open(packed) as archive:
            fetched.write_bytes(archive.extractfile(f"package/dist/data/{SCHEMA}").read())
        fetched.replace(target)


@pytest.fixture(scope="module")
def schema():
    file = cache_folder() / PACKAGE / SCHEMA
    if not file.exists():
        fetch_schema(file)
    introspection = json.loads(gzip.decompress(file.read_bytes()))
    return build_client_schema(introspection["data"], assume_valid=True)


def faults_in_document(schema, text):
    rules = [*specified_rules, NoDeprecatedCustomRule]
    return [error.message for error in validate(schema, parse(text), rules)]


def faults_in_variables(schema, text, variables):
    definitions = parse(text).definitions[0].variable_definitions or ()
    coerced = get_variable_values(schema, definitions, variables)
    if isinstance(coerced, list):
        return [error.message for error in coerced]
    types = {one.variable.name.value: type_from_ast(schema, one.type) for one in definitions}
    return [fault for name in variables for fault in deprecated_in(variables[name], types[name])]


def deprecated_in(value, kind):
    if isinstance(value, list):
        for one in value:
            yield from deprecated_in(one, kind)
    elif isinstance(value, dict):
        for name, inner in value.items():
            field = get_named_type(kind).fields[name]
            if field.deprecation_reason:
                yield f"{name} is deprecated."
            yield from deprecated_in(inner, field.type)


@pytest.mark.parametrize("name", NAMES)
def test_a_document_is_valid_and_uses_nothing_deprecated(schema, name):
    assert faults_in_document(schema, document(name)) == []


def test_every_file_is_part_of_a_validated_document():
    validated = "".join(map(document, NAMES))
    assert [file for file in DATA.rglob("*.graphql") if file.read_text() not in validated] == []


def test_every_document_is_sent_with_valid_variables(schema):
    with ShopifyServer() as server:
        server.scopes |= {"read_products", "read_third_party_fulfillment_orders"}
        server.add_product("Mug", {str(size): (9, 1) for size in range(30)})
        server.add("#1")["shippingAddress"]["company"] = "Acme"
        items, paid = dict.fromkeys("ABCDEF", 1), [transaction("SALE", "1.0")] * 6
        server.add("#2", items=items, parcels=[parcel()] * 6, transactions=paid)
        settings = ShopSettings.load(**server.settings("cancel,address,return"))
        with closing(open_shopify(settings, sleep=lambda seconds: None)) as shop:
            for customer in ("7001", "amy@example.com"):
                shop.list_orders(customer)
                shop.customer_account(customer)
            shop.catalog().get_product("mug")
            address = "12 Main St, Apt 4, Springfield, IL 62704"
            shop.apply(Change(id="c1", kind="address", order_id="#1", address=address))
            shop.apply(Change(id="c2", kind="cancel", order_id="#1", reason="late"))
            shop.apply(Change(id="c3", kind="return", order_id="#2", items=("A",), reason="torn"))
            shop.apply(Change(id="c4", kind="return", order_id="#2"))
    assert {text for text, _ in server.received} == set(map(document, NAMES))
    for text, variables in server.received:
        assert faults_in_variables(schema, text, variables) == []


@pytest.mark.parametrize(("field", "fault"), [("email", "deprecated"), ("mail", "Cannot query")])
def test_a_bad_field_would_be_caught(schema, field, fault):
    [found] = faults_in_document(schema, f'{{ customer(id: "1") {{ {field} }} }}')
    assert fault in found


@pytest.mark.parametrize("address", [{"country": "US"}, {"countryCode": "USA"}, {"street": "Elm"}])
def test_a_bad_variable_would_be_caught(schema, address):
    variables = {"input": {"id": "1", "shippingAddress": address}}
    [found] = faults_in_variables(schema, document("address"), variables)
    assert next(iter(address)) in found
