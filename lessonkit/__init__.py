"""Code that several lessons share. Students receive it, so nothing here may answer an exercise."""
