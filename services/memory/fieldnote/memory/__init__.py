"""The only Hindsight client: retains durable context and answers recalls."""
