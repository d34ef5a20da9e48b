//! Compilers, build tools and runtimes, inside the sandbox.
