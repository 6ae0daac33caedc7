"""Sends notices to browsers by Web Push."""
