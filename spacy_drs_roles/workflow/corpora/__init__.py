"""The sets that labellers learn from and are measured on."""
