"""Builds the browser version: the page, the staged sources and a mirrored runtime."""
