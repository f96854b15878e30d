"""PyTorch's operator schemas: ``native_functions.yaml`` and ``torch.ops``."""
