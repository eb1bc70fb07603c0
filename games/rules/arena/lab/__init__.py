"""Commands for whoever changes The Arena's rules, maps or computer players. The site does not use them."""
