// Command floor is the least that a function built on the SDK can cost: it
// receives each request, and returns one canned response.
package main

import (
	"context"
	"flag"
	"log"
	"math"
	"os"

	function "github.com/crossplane/function-sdk-go"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
)

type canned struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	response fnv1.RunFunctionResponse
}

func (c *canned) RunFunction(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return &c.response, nil
}

func main() {
	address := flag.String("address", "", "address to listen at")
	insecure := flag.Bool("insecure", false, "serve plain text")
	path := flag.String("response", "", "file with the encoded response")
	flag.Parse()

	encoded, err := os.ReadFile(*path)
	if err != nil {
		log.Fatal(err)
	}
	var c canned
	if err := proto.Unmarshal(encoded, &c.response); err != nil {
		log.Fatal(err)
	}
	log.Fatal(function.Serve(&c, function.Listen("tcp", *address), function.Insecure(*insecure),
		function.MaxRecvMessageSize(math.MaxInt32), function.WithMetricsServer("127.0.0.1:0")))
}
