"""Between the channels and the turns service: durable queues both ways, and who each sender is."""
