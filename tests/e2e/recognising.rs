//! Finding an agent's entry point and protocol.
