// One process of a Sarama consumer, as told by tab-separated lines on standard input.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"strings"

	"github.com/IBM/sarama"
)

func say(fields ...any) {
	texts := make([]string, len(fields))
	for index, field := range fields {
		texts[index] = fmt.Sprint(field)
	}
	fmt.Println(strings.Join(texts, "\t"))
}

func main() {
	sarama.Logger = log.New(os.Stderr, "[sarama] ", log.LstdFlags)
	build, _ := debug.ReadBuildInfo()
	for _, module := range build.Deps {
		if module.Path == "github.com/IBM/sarama" {
			say("client", "sarama", strings.TrimPrefix(module.Version, "v"))
		}
	}
	say("ready")
	var app *application
	// Input ends when the recorder does, however it ends.
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		switch words := strings.Split(input.Text(), "\t"); words[0] {
		case "start":
			app = newApplication(words[1:])
			go app.supervise()
		case "close":
			app.close()
		default:
			app.isStalled.Store(words[0] == "stall")
		}
	}
}
