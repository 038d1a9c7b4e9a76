module github.com/skulk-go/skulk/bench

go 1.26.0

require (
	github.com/go-gl/mathgl v1.2.0
	github.com/skulk-go/skulk v0.0.0
	github.com/yuin/gopher-lua v1.1.2
	golang.org/x/sys v0.50.0
)

require (
	github.com/goccy/go-yaml v1.19.2 // indirect
	github.com/hbollon/go-edlib v1.8.0 // indirect
	github.com/klauspost/compress v1.21.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/skulk-go/skulk => ../
