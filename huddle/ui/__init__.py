"""The UI kit. Screens describe themselves afresh on each pass, in device-independent points."""
