"""The trusted side of the sandbox: starts workers, limits them and talks to them."""
