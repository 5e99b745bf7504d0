package policy

import "testing"

func TestRegistries(t *testing.T) {
	cases := []struct {
		entry, image string
		want         bool
	}{
		{"ghcr.io", "ghcr.io/acme/shop:1", true},
		{"ghcr.io/acme/", "ghcr.io/acme/shop@sha256:00", true},
		{"ghcr.io/acme/shop", "ghcr.io/acme/shop:1", true},
		{"docker.io/library", "nginx:1", true},
		{"docker.io/library", "index.docker.io/nginx", true},
		{"docker.io/acme", "acme/shop", true},
		{"localhost:5000", "localhost:5000/shop", true},
		{"ghcr.io", "ghcr.io.example.com/shop", false},
		{"ghcr.io", "ghcr.io:8443/shop", false},
		{"ghcr.io", "ghcr.io", false},
		{"ghcr.io", "example.com/ghcr.io/shop", false},
		{"ghcr.io/acme", "ghcr.io/acme-other/shop", false},
		{"ghcr.io/acme", "ghcr.io/acme/../other/shop", false},
		{"docker.io/library", "acme/shop", false},
		{"docker.io", "localhost/shop", false},
		{"docker.io", "Registry/shop", false},
	}
	for _, tc := range cases {
		repository, _ := splitImage(tc.image)
		if got := matchesRepository(tc.entry, repository); got != tc.want {
			t.Errorf("entry %q allows image %q (%s): got %t, want %t", tc.entry, tc.image, repository, got, tc.want)
		}
	}
}

func TestLatest(t *testing.T) {
	for image, want := range map[string]bool{
		"nginx": true, "nginx:latest": true, "localhost:5000/nginx": true, "nginx:": true, "nginx@": true,
		"nginx:1.25": false, "localhost:5000/nginx:1": false, "nginx@sha256:00": false, "nginx:latest@sha256:00": false,
	} {
		if _, got := splitImage(image); got != want {
			t.Errorf("%q follows latest: got %t, want %t", image, got, want)
		}
	}
}
