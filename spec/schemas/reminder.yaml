$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  ReminderChoices:
    type: object
    properties:
      usual_reminder: {$ref: "common.yaml#/$defs/Title", description: "The lead time for a task that has a time and no reminders, such as 10m. None if left out"}
      summary_at: {$ref: "common.yaml#/$defs/Title", description: "The time of day for a summary, such as 07:30. None if left out"}

  ReminderSettings:
    description: When a person is reminded, and where.
    allOf:
      - $ref: "#/$defs/ReminderChoices"
      - type: object
        required: [channels, push_key]
        properties:
          channels: {type: array, items: {$ref: "#/$defs/Channel"}}
          push_key: {type: string, description: The server's public key for Web Push.}

  Channel:
    description: A browser or an address that gets reminders.
    type: object
    required: [id, name, host, is_browser, is_this_browser]
    properties:
      id: {type: string, format: uuid}
      name: {type: string}
      host: {type: string, description: "The rest of its address is a secret, and is not shown again."}
      is_browser: {type: boolean}
      is_this_browser: {type: boolean}
      tried_at: {$ref: "common.yaml#/$defs/Time", description: Of the last delivery.}
      failure: {type: string, description: "Why that failed, if it did."}

  ChannelAddInput:
    type: object
    required: [address]
    properties:
      address: {$ref: "common.yaml#/$defs/Query", description: "A URL that takes a POST as ntfy does, or a browser's push endpoint"}
      name: {$ref: "common.yaml#/$defs/Title", description: By default the browser's or the host's}
      p256dh: {$ref: "common.yaml#/$defs/Title", description: "With auth, the keys of a browser's push subscription"}
      auth: {$ref: "common.yaml#/$defs/Title"}

  ChannelInput:
    type: object
    required: [id]
    properties:
      id: {type: string, x-record: channel}
