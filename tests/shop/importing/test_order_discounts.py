"""An import never takes an amount from before a discount for what was paid."""

from decimal import Decimal

import pytest

from tests.shop.importing import test_orders as test_import_orders

empty_home, merchant = test_import_orders.empty_home, test_import_orders.merchant


def sheet(headers, *rows):
    lines = [f"7,paid,card,Vase {n},{row}\n" for n, row in enumerate(rows)]
    return f"Order,Status,Payment type,Item,{headers}\n" + "".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        sheet("Quantity,Price,Coupon Code,Discount Amount,Item Total", "2,15.00,TEN,10.00,30"),
        sheet("Price,Discount Amount,Item Total", "30,10,30", "12,0,12"),
        sheet("Line total,Discount", "30,-4"),
        sheet("Line total,Coupon code", "30,SPRING"),
        sheet("Unit price,Line total,Discount", "30,30,10%"),
        sheet("Unit price,Line total,Seller voucher value", "30,30,5"),
        sheet("Unit price,Line total,Line discount,Coupon amount", "30,25,5,2"),
        sheet("单价,小计,优惠券抵扣", "30,30,5"),
        sheet("Order value,Discount", "30,5"),
        sheet("Unit price,Amount,Rabatt", "30,30,5"),
        sheet("单价,订单金额,店铺优惠,平台优惠", "30,27,3,4"),
        sheet("Unit price,Total,Discount", "30,30,5"),
        sheet("Unit price,Shipping,Shipping discount,Total", "30,4,4,34"),
    ],
)
def test_an_amount_that_may_be_from_before_a_discount_is_left_out(merchant, text):
    [order] = merchant.imports(text)
    assert (order.total, order.payments, order.items[0].price) == (None, (), None)
    assert any("before a discount" in note for note in merchant.summary.notes)


@pytest.mark.parametrize(
    ("text", "paid"),
    [
        (sheet("Price,Coupon Code,Discount Amount,Item Total", "30,,0.00,30"), 30),
        (sheet("Line total,Coupon code,Discount,Shipping discount", "30,FREEPOST,0,4"), 30),
        (sheet("Line total,Promo,Discount", "30,no,0%"), 30),
        (sheet("Unit price,Line total,Discount", "30,25,5", "10,5,5"), 30),
        (sheet("Unit price,Line total,Discount", "30,27,10%"), 27),
        (sheet("Unit price,Line total,Discount %", "30,27,10"), 27),
        (sheet("Unit price,Amount,Discount,Shipping", "30,29,5,4"), 29),
        (sheet("Subtotal,Amount,Discount,Total discount", "30,25,5,5"), 25),
        (sheet("Total,Discount", "25,5"), 25),
        (sheet("Unit price,Shipping,Discount,Total", "30,5,5,30"), 30),
        (sheet("Unit price,Shipping,Shipping discount,Total", "30,4,4,30"), 30),
        (sheet("Order Value,Discount Amount,Order Total", "30,10,20"), 20),
        (sheet("单价,优惠,实付金额", "25,5,25"), 25),
    ],
)
def test_an_amount_with_its_discounts_taken_off_is_kept(merchant, text, paid):
    [order] = merchant.imports(text)
    assert (order.total, [payment.amount for payment in order.payments]) == (paid, [paid])


@pytest.mark.parametrize("columns", [{"total": "Amount"}, {"discount": ""}])
def test_the_merchant_can_vouch_for_a_column(merchant, columns):
    [order] = merchant.imports(sheet("Amount,Discount", "30,5"), columns=columns)
    assert order.total == 30


def test_what_was_paid_is_kept_though_the_total_is_not(merchant):
    [order] = merchant.imports(sheet("Order value,Discount,Amount paid", "30,5,25"))
    assert (order.total, order.payments[0].amount) == (None, 25)


def test_a_report_of_items_does_not_undo_the_order_s_own_total(merchant):
    merchant.imports(sheet("Order total", "20"))
    [order] = merchant.imports(sheet("Price,Discount Amount,Item Total", "30,10,30"))
    assert (order.total, order.items[0].price) == (Decimal(20), None)
