# A tenant's application. Its image is a stand-in for your own, and gets the database in PGHOST, PGUSER and PGPASSWORD.
apiVersion: platform.example.com/v1
kind: WebService
metadata:
  name: shop
  namespace: default
spec:
  image: registry.example.com/shop:1
  command: [shop, web]
  size: small
  environment: production
  public: true
  env:
    CURRENCY: EUR
  migrate: [shop, migrate]
  workers:
    - {name: worker, command: [shop, work], check: [shop, check]}
  cron:
    - {name: report, schedule: "0 6 * * *", command: [shop, report]}
  database:
    size: 2Gi
