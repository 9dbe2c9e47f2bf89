# tau2's retail policy, where it is stricter or looser than ours.
rules:
  - days: unlimited
  - for: cancel
    if: {request.reason: {not: [no longer needed, ordered by mistake]}}
    then: refuse
    say: The reason for cancelling must be either "no longer needed" or "ordered by mistake"
  - for: [cancel, address, items, payment]
    if: {earlier.changes: items}
    then: refuse
    say: Once its items are changed, an order cannot be changed or cancelled. Make other changes first, and change all items at once
  - for: [return, exchange]
    if: {earlier.changes: [return, exchange]}
    then: refuse
    say: An order can have one return or one exchange, so all its items must be named at once
  - for: return
    if: {request.method: {not: [original, gift_card]}}
    then: refuse
    say: A refund goes to the original payment method, or to a gift card on the account
  - for: exchange
    if: {item.replacement: true}
    then: refuse
    say: An exchange is for another option of the same product

refund_times:
  gift_card: at once
  card: in 5 to 7 business days
  wallet: in 5 to 7 business days
