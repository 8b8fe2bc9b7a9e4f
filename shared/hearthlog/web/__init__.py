"""What the HTTP services share: the gate, problem documents and the application frame."""
