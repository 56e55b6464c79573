"""CCG derivations: their readers, the reduction to terms, and the roles that a term binds."""
