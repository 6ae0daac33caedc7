"""Erasure, the only edit that the log and the tables ever get."""
