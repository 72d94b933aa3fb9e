"""Standard results that derivations take on trust. Each is general, and tested on instances."""
