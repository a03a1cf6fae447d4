"""Sound, synthesized with numpy: recipes in, samples out."""
