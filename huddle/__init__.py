"""The app: command line, room rules, render loop, input, UI kit and screens."""
