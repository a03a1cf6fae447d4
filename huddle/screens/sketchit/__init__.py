"""SketchIt's play screen and its ink."""
