"""Fetching the photos and files that came with a batch of messages."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from regulars.app.channels.channel import BusyChannelError, Channel, ChannelError
from regulars.app.channels.relay.arrivals import TRIES, QueuedArrival
from regulars.shop.photos.cleaning import cleaned
from regulars.storage.errors import InputError, one_line

log = logging.getLogger(__name__)

MOST_IN_A_BURST = 20
"""The most photos that are fetched for one batch."""


def with_attachments(channel: Channel, batch: Sequence[QueuedArrival]) -> list[QueuedArrival]:
    """Return the batch with its attachments fetched. Any that cannot be had count as unread."""
    fetched = []
    for queued in batch:
        arrival = queued.arrival
        try:
            if arrival.attachments and batch[0].tries < TRIES:
                arrival = channel.with_attachments(arrival)
        except ChannelError as error:
            _retry_or_log(channel, batch[0], error)
        if arrival.attachments:
            arrival = replace(arrival, has_more=True)
        fetched.append(replace(queued, arrival=arrival))
    return fetched


def fetch_photos(channel: Channel, batch: Sequence[QueuedArrival]) -> tuple[list[bytes], bool]:
    """Fetch the batch's photos. Also return whether everything in the batch could be read."""
    references = [reference for queued in batch for reference in queued.arrival.photos]
    photos = []
    for reference in references[:MOST_IN_A_BURST]:
        try:
            photos.append(cleaned(channel.photo(reference)))
        except (ChannelError, InputError) as error:
            _retry_or_log(channel, batch[0], error)
    return photos, len(photos) == len(references) and not any(w.arrival.has_more for w in batch)


def _retry_or_log(channel: Channel, first: QueuedArrival, error: Exception) -> None:
    """Raise the error, so that the batch is tried again, if that may help and a try is left."""
    if isinstance(error, BusyChannelError) and first.tries + 1 < TRIES:
        raise error
    log.warning("A file by %s was left out: %s", channel.name, one_line(error))
