"""Giving a sender who has linked themselves, and what they have said, to their account."""

from regulars.app.channels.relay.links import Links
from regulars.graphs.container import Container
from regulars.shop.contacts import Contact, Contacts
from regulars.storage.ids import channel_of, channel_thread


class Joining:
    def __init__(self, container: Container) -> None:
        self._memory = container.memory
        self._conversations = container.conversations
        self._erasure = container.erasure
        self._orders = container.orders
        self._tickets = container.tickets
        self._photo_store = container.photo_store
        self._contacts, self._links = Contacts(container.home), Links(container.home)

    def join(self, contact: Contact, customer_id: str, proven: str | None) -> Contact:
        """Each of the sender's conversations goes on in a new thread of the customer's.

        What they said comes along, unless they said it as another of the shop's customers.
        The contact itself changes last, so that after a kill this is done again.
        """
        former = contact.owner
        brings_all = contact.is_their_own or (former == proven and self._is_a_stranger(former))
        if brings_all:
            self._memory.transfer.merge(former, customer_id)
            self._tickets.give(former, customer_id)
            self._photo_store.give(former, customer_id)
        theirs = self._contacts.of_sender(contact.sender)
        for other in theirs:
            if other.id != contact.id and other.customer_id != customer_id:
                self._move(other, customer_id, ends_thread=brings_all and other.owner == former)
        contact = self._move(contact, customer_id, ends_thread=brings_all)
        if brings_all:
            self._erasure.erase_later(former)
        return contact

    def _move(self, contact: Contact, customer_id: str, *, ends_thread: bool) -> Contact:
        """Its open tickets follow it, so that staff who have the conversation keep it."""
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
        is_a_buyer = orders.copies_of(owner) or orders.known_account(owner)
        senders = {contact.sender for contact in self._contacts.of(owner)}
        is_elsewhere = len(senders) > 1 or not all(channel_of(thread.id) for thread in threads)
        return not (is_a_buyer or is_elsewhere or self._links.of(owner))
