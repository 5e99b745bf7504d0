# What the cluster would answer when the function asks for the Secret.
apiVersion: v1
kind: Secret
metadata:
  name: shop-db
  namespace: default
  uid: 6f1c2a1e-5a0b-4a53-9d0c-2f4f6c1d7e21
data:
  DB_PASSWORD: ZXhhbXBsZQ==
