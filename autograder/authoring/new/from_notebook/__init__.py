"""What `new` reads in a notebook: which parts are answers, and the starter without them."""
