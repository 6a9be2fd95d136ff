# Every server scenario of the conformance suite is run. These are expected to fail or to warn.
server:
  # Beryl does not offer the Tasks extension.
  - tasks-capability-negotiation
  - tasks-dispatch-and-envelope
  - tasks-lifecycle
  - tasks-mrtr-composition
  - tasks-mrtr-input
  - tasks-request-headers
  - tasks-request-state-removal
  - tasks-required-task-error
  - tasks-wire-fields

  # Beryl keeps no session and holds no stream open, so it offers no subscription.
  - resources-subscribe
  - resources-unsubscribe
  - server-sse-multiple-streams
  - server-sse-polling

  # The contract gives resources/list to notes, so the skill's files are readable but not listed. These are warnings.
  - sep-2640-skills-manifest:sep-2640-skillmd-metadata-name
  - sep-2640-skills-manifest:sep-2640-skillmd-metadata-description

  # No tool of Beryl's mirrors an argument in a header.
  - http-custom-header-server-validation

  # These four need the suite's diagnostic tools. The scenario's other checks pass.
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
  - server-stateless:sep-2575-http-server-no-independent-requests-on-stream
  - server-stateless:sep-2575-server-no-log-without-loglevel

  # No tool of Beryl's asks the client for input, and these call the suite's own that do.
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  - input-required-result-basic-elicitation
  - input-required-result-basic-list-roots
  - input-required-result-basic-sampling
  - input-required-result-capability-check
  - input-required-result-ignore-extra-params
  - input-required-result-missing-input-response
  - input-required-result-multi-round
  - input-required-result-multiple-input-requests
  - input-required-result-non-tool-request
  - input-required-result-request-state
  - input-required-result-result-type
  - input-required-result-tampered-state

  # These call a tool, a prompt or a resource that only the suite's own test server has.
  - json-schema-2020-12
  - prompts-get-embedded-resource
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-with-image
  - resources-read-binary
  - resources-read-text
  - resources-templates-read
  - tools-call-audio
  - tools-call-elicitation
  - tools-call-embedded-resource
  - tools-call-error
  - tools-call-image
  - tools-call-mixed-content
  - tools-call-sampling
  - tools-call-simple-text
  - tools-call-with-logging
  - tools-call-with-progress
