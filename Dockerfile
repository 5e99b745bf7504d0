# The function's runtime image, for those who build with Docker; `make package` needs none.
#   docker buildx build --platform linux/amd64,linux/arm64 --build-arg VERSION=v0.1.0 .
ARG GO_IMAGE=golang:1.26

FROM --platform=$BUILDPLATFORM $GO_IMAGE AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS
ARG TARGETARCH
ARG VERSION=v0.0.0-dev
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /function-workload .

# The program writes no files and carries its root certificates, so the root file system can be read-only.
FROM scratch
COPY --from=build /function-workload /
USER 65532:65532
EXPOSE 9443 8080
ENTRYPOINT ["/function-workload"]
