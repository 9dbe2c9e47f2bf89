"""Fetching the photos and files that came with a batch of messages."""

import logging
from collections.abc import Sequence

from regulars.app.channels.channel import BusyChannelError, Channel, ChannelError
from regulars.app.channels.relay.arrivals import TRIES, QueuedArrival
from regulars.shop.photos.cleaning import cleaned
from regulars.storage.errors import InputError, one_line

log = logging.getLogger(__name__)

MOST_IN_A_BURST = 20
"""The most photos that are fetched for one batch."""


def fetch_photos(channel: Channel, batch: Sequence[QueuedArrival]) -> tuple[list[bytes], bool]:
    """Fetch the batch's photos. Also return whether everything in the batch could be read."""
    references = [reference for queued in batch for reference in queued.arrival.photos]
    photos = []
    for reference in references[:MOST_IN_A_BURST]:
        try:
            photos.append(cleaned(channel.photo(reference)))
        except (ChannelError, InputError) as error:
            if isinstance(error, BusyChannelError) and batch[0].tries + 1 < TRIES:
                raise
            log.warning("A photo by %s was left out: %s", channel.name, one_line(error))
    return photos, len(photos) == len(references) and not any(w.arrival.has_more for w in batch)
