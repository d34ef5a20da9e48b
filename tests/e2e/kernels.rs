//! The sandbox on older kernels.
