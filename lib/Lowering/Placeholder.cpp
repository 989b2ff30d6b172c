// Gives the library a source until its first one arrives.
