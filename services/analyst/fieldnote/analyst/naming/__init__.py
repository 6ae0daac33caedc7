"""Subjects, places, periods and topics, each under one name."""
