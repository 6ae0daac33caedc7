"""Turns about plots."""
