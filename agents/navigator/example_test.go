package navigator_test

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/navigator"
	"github.com/skulk-go/skulk/perception"
)

// A robot that gives only its pose and its scans, and takes a forward and a turning speed.
func Example() {
	const dt = 0.05
	brain := navigator.NewNavigator(mgl64.Vec2{6, 0})
	senses := perception.NewSensor(nil, perception.Config{ // no walls
		Needs: brain.Needs(), RayRange: 10,
		Drive: perception.Drive{Wheeled: true, Acceleration: 1, TurnRate: 2, TurnAcceleration: 4},
	})

	robot := newRobot()
	for range 600 {
		senses.Scan(robot.scan(), firstAngle, angleStep) // ranges, angle_min and angle_increment
		body := perception.Body{Position: robot.position, Facing: robot.facing(), Velocity: robot.facing().Mul(robot.speed), Radius: 0.2, Speed: 0.8}
		percept := senses.Sense(body, nil, dt)
		forward, turn := brain.Propose(percept).Twist(percept) // linear.x and angular.z
		robot.drive(forward, turn, dt)
	}

	fmt.Printf("there: %v, standing: %v, touched: %v\n", robot.position.Sub(brain.Goal).Len() < 0.05, robot.speed == 0, robot.touched)
	// Output: there: true, standing: true, touched: false
}

const firstAngle, angleStep = -2.0, 0.01

// robot stands in for the hardware. A U-shaped wall lies between it and its goal.
type robot struct {
	room           *perception.Index
	position       mgl64.Vec2
	heading, speed float64
	touched        bool
}

func newRobot() *robot {
	corners := []mgl64.Vec2{{2, 1.5}, {4, 1.5}, {4, -1}, {2, -1}}
	r := &robot{room: new(perception.Index)}
	for i := range corners[1:] {
		r.room.Add(perception.Wall{A: corners[i], B: corners[i+1]})
	}
	return r
}

func direction(angle float64) mgl64.Vec2 { return mgl64.Vec2{math.Cos(angle), math.Sin(angle)} }

func (r *robot) facing() mgl64.Vec2 { return direction(r.heading) }

func (r *robot) scan() (ranges []float64) {
	for i := range 401 {
		fraction, hit := r.room.RayCast(r.position, r.position.Add(direction(r.heading+firstAngle+float64(i)*angleStep).Mul(10)))
		if !hit {
			fraction = math.Inf(1)
		}
		ranges = append(ranges, 10*fraction)
	}
	return ranges
}

func (r *robot) drive(forward, turn, dt float64) {
	r.position, r.speed = r.position.Add(direction(r.heading+turn*dt/2).Mul(forward*dt)), forward
	r.heading += turn * dt
	r.touched = r.touched || !r.room.Clear(r.position, r.position, 0.2, perception.Walking(1, 0))
}
