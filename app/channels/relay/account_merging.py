"""Moving a channel's sender, and their history, to the customer account that they have linked."""

from regulars.app.channels.relay.links import Links
from regulars.graphs.container import Container
from regulars.shop.contacts import Contact, Contacts
from regulars.storage.ids import channel_of, channel_thread


class AccountMerger:
    """Merges a sender into an account once they have redeemed a link code."""

    def __init__(self, container: Container) -> None:
        self._memory = container.memory
        self._conversations = container.conversations
        self._erasure = container.erasure
        self._orders = container.orders
        self._tickets = container.tickets
        self._photo_store = container.photo_store
        self._contacts, self._links = Contacts(container.home), Links(container.home)

    def join(self, contact: Contact, customer_id: str, proven: str | None) -> Contact:
        """Continue each of the sender's conversations in a new thread of the customer's.

        Their memory, tickets and photos move too, unless they belong to another of the shop's
        customers. `proven` is the id, such as an address, that the channel has verified. Returns
        the updated contact, which is changed last so that a crash leads to a retry.
        """
        former_owner = contact.owner
        moves_history = contact.is_unlinked or (
            former_owner == proven and self._is_a_stranger(former_owner)
        )
        if moves_history:
            self._memory.transfer.merge(former_owner, customer_id)
            self._tickets.give(former_owner, customer_id)
            self._photo_store.give(former_owner, customer_id)
        sender_contacts = self._contacts.of_sender(contact.sender)
        for other in sender_contacts:
            if other.id != contact.id and other.customer_id != customer_id:
                self._move(
                    other, customer_id, ends_thread=moves_history and other.owner == former_owner
                )
        contact = self._move(contact, customer_id, ends_thread=moves_history)
        if moves_history:
            self._erasure.erase_later(former_owner)
        return contact

    def _move(self, contact: Contact, customer_id: str, *, ends_thread: bool) -> Contact:
        """Give the contact a new thread under the customer. Its open tickets follow it there."""
        thread_id = channel_thread(contact.channel, contact.id)
        for ticket in self._tickets.of(customer_id):
            is_same_contact = channel_of(ticket.current_thread) == channel_of(thread_id)
            if ticket.status == "open" and is_same_contact:
                self._tickets.change(ticket, reached_in=thread_id)
        if ends_thread and (thread := self._conversations.find(contact.thread_id)):
            self._conversations.remove(thread)
        return self._contacts.begin_thread(contact, customer_id, thread_id)

    def _is_a_stranger(self, owner: str) -> bool:
        """Whether the shop knows this id, such as a proven address, from one channel alone."""
        orders, threads = self._orders, self._conversations.newest_first(owner)
        is_a_buyer = orders.copies_of(owner) or orders.account_for_display(owner)
        senders = {contact.sender for contact in self._contacts.of(owner)}
        is_elsewhere = len(senders) > 1 or not all(channel_of(thread.id) for thread in threads)
        return not (is_a_buyer or is_elsewhere or self._links.of(owner))
