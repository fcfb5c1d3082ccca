"""The stages of the workflow, and the plan that says which runs each job holds."""
