"""Where records, images, readings and models are kept."""
