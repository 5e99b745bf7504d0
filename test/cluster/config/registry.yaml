version: 0.1
log: {level: warn, accesslog: {disabled: true}}
storage:
  filesystem: {rootdirectory: "@STATE@/registry"}
http:
  addr: "@NODE_IP@:443"
  tls: {certificate: "@STATE@/pki/ca.crt", key: "@STATE@/pki/ca.key"}
