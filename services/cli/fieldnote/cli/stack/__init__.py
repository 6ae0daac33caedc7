"""The programs that Fieldnote runs on, and the supervisor that fetches and runs them."""
