//! Vector kernels and a trainer for small neural networks.
