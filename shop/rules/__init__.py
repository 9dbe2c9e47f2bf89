"""The shop's own rules, hours, guidance and kinds of request: one YAML document."""
