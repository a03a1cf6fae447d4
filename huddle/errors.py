class Fatal(Exception):
    """Huddle cannot go on. The message is the one sentence that the user is shown."""
