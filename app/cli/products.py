"""`regulars products`."""

from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from regulars.app.cli.output import Json, open_container, out, print_json, print_table, printable
from regulars.storage.errors import InputError

if TYPE_CHECKING:
    from regulars.shop.catalog.catalog import Product

app = typer.Typer(help="See the products as the agent has them.", no_args_is_help=True)


@app.command("list")
def list_products(
    query: Annotated[str, typer.Argument(help="Words to search for.")] = "",
    limit: Annotated[int | None, typer.Option(min=1, help="At most this many.")] = None,
    as_json: Json = False,
) -> None:
    """List the products, or those that a search finds."""
    from regulars.shop.catalog.views import price_of

    with open_container() as container:
        catalog = container.catalog.get()
        stored = container.knowledge.products
        now = container.clock()
        all_stored = catalog is stored and not query
        products = stored.everything() if all_stored else catalog.search_products(query)
        listed = list(islice(products, limit))
    if as_json:
        print_json([product.model_dump(mode="json") for product in listed])
        return
    rows = (
        [p.id, p.name, len(p.variants), price_of(p, p.offered or p.variants, now) or "", _state(p)]
        for p in listed
    )
    print_table(["product", "name", "variants", "price", "state"], rows, "No products.")


@app.command()
def show(
    product: Annotated[str, typer.Argument(help="Its id, name or SKU.")], as_json: Json = False
) -> None:
    """Show a product with all its variants."""
    from regulars.shop.catalog.finding import find_product
    from regulars.shop.catalog.views import price_of, stock_of
    from regulars.text.words import normalize_text

    with open_container() as container:
        match, now = find_product(container.catalog.get(), product), container.clock()
        if match is None:  # no search finds what is not for sale
            stored = container.knowledge.products.everything()
            match = next(
                (p for p in stored if normalize_text(p.name) == normalize_text(product)), None
            )
    if match is None:
        raise InputError(f"There is no product {product!r}. `regulars products list` names them.")
    if as_json:
        print_json(match.model_dump(mode="json"))
        return
    facts = {
        "": f"{match.name} ({match.id}), {_state(match)}",
        "Description: ": match.description,
        "Ingredients: ": match.ingredients,
        "Tags: ": ", ".join(match.tags),
        "Link: ": match.url,
        "Stock as of: ": match.as_of and f"{match.as_of.astimezone():%Y-%m-%d %H:%M}",
    }
    out.print(printable("\n".join(label + fact for label, fact in facts.items() if fact)))
    rows = (
        [
            variant.sku or variant.id,
            ", ".join(f"{name}: {value}" for name, value in variant.options.items()),
            price_of(match, [variant], now) or "",
            variant.price if variant.price != variant.price_at(now) and variant.price else "",
            stock_of(variant) if variant.for_sale else "not for sale",
            variant.description,
        ]
        for variant in match.variants
    )
    print_table(["variant", "options", "price", "was", "stock", "note"], rows, "")


def _state(product: "Product") -> str:
    if not product.offered:
        return "not for sale"
    return "sold out" if all(variant.sold_out for variant in product.offered) else "for sale"
