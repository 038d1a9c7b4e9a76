package main

import (
	_ "embed"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
)

//go:embed seven.grl
var sevenSource []byte

// sevenInLua is seven.grl as one would write it for speed. It passes plain values and makes no table, calls no
// library function, works out only the winner's vector, and neither keeps an explanation nor looks for NaN.
// It returns a function that makes one agent's closure.
const sevenInLua = `
local SHOOT, CROUCH, RELOAD = ...

local function unit(x, y)
	local length = (x*x + y*y) ^ 0.5
	if length > 0 then return x/length, y/length end
	return 0, 0
end

return function()
	local seen, hid, unseen = 0, 0, 1e9
	return function(dt, ammo, health, visible, known, found, hidden, x, y, facingX, facingY, enemyX, enemyY, coverX, coverY)
		if visible then seen, unseen = seen + dt, 0 else seen, unseen = 0, unseen + dt end
		if hidden then hid = hid + dt else hid = 0 end

		local flee = 0
		if known and health < 0.3 then
			flee = (health - 0.3) / -0.3
			if flee > 1 then flee = 1 end
		end
		-- The others are in order of activation. Timers count whole microseconds.
		if visible and found and flee <= 0.9 then
			local dx, dy = unit(coverX - x, coverY - y)
			return 0.9, 0, dx, dy, 0, 0
		elseif flee < 0.7 and ammo > 0 and seen*1e6 + 0.5 >= 250001 then
			return 0.7, SHOOT, 0, 0, unit(enemyX - x, enemyY - y)
		elseif flee < 0.6 and ammo == 0 then
			return 0.6, RELOAD, 0, 0, 0, 0
		elseif flee < 0.5 and hidden and hid*1e6 + 0.5 < 2e6 then
			return 0.5, CROUCH, 0, 0, 0, 0
		elseif flee < 0.3 and unseen*1e6 + 0.5 < 1e6 then
			local dx, dy = unit(enemyX - x, enemyY - y)
			return 0.3, 0, dx, dy, 0, 0
		elseif flee < 0.1 then
			return 0.1, 0, 0.5*facingX, 0.5*facingY, 0, 0
		end
		local dx, dy = unit(enemyX - x, enemyY - y)
		return flee, 0, -dx, -dy, 0, 0
	end
end`

func interpretedVsLua(w *sevenWorkload) error {
	var ourSum, peerSum checksum
	interpreted, err := interpretedSeven(w, &ourSum)
	if err != nil {
		return err
	}
	vm := lua.NewState()
	defer vm.Close()
	scripted, err := scriptedSeven(vm, w, &peerSum)
	if err != nil {
		return err
	}
	times := race(12, sevenDecisions, interpreted, scripted)
	if ourSum != peerSum {
		return fmt.Errorf("interpreted-vs-lua: the checksums differ: %x and %x", ourSum, peerSum)
	}
	report("interpreted-vs-lua", times[0], times[1])
	return nil
}

func interpretedSeven(w *sevenWorkload, sum *checksum) (run func(), err error) {
	program, err := grl.LoadWith("seven.grl", func(string) ([]byte, error) { return sevenSource, nil })
	if err != nil {
		return nil, err
	}
	network, err := program.Network("seven")
	if err != nil {
		return nil, err
	}
	agents, ammo := make([]*grl.Instance, sevenAgents), make([]*float64, sevenAgents)
	for i := range agents {
		if agents[i], err = network.New(nil); err != nil {
			return nil, err
		}
		if ammo[i], err = grl.Input[float64](agents[i], "ammo"); err != nil {
			return nil, err
		}
	}
	return func() {
		for _, agent := range agents {
			agent.Reset()
		}
		*sum = 0
		for tick := range sevenTicks {
			for i, agent := range agents {
				m := w.at(tick, i)
				*ammo[i] = m.ammo
				move := agent.Propose(&m.Percept)
				sum.add(&move)
			}
		}
	}, nil
}

func scriptedSeven(vm *lua.LState, w *sevenWorkload, sum *checksum) (run func(), err error) {
	chunk, err := vm.LoadString(sevenInLua)
	if err != nil {
		return nil, err
	}
	if err := vm.CallByParam(lua.P{Fn: chunk, NRet: 1, Protect: true}, lua.LNumber(behaviors.Shoot), lua.LNumber(behaviors.Crouch), lua.LNumber(reload)); err != nil {
		return nil, err
	}
	newAgent, agents := vm.Get(-1), make([]lua.LValue, sevenAgents)
	vm.SetTop(0)
	return func() {
		for i := range agents {
			vm.Push(newAgent)
			vm.Call(0, 1)
			agents[i] = vm.Get(1)
			vm.SetTop(0)
		}
		*sum = 0
		for tick := range sevenTicks {
			for i, agent := range agents {
				move := askLua(vm, agent, w.at(tick, i))
				sum.add(&move)
			}
		}
	}, nil
}

func askLua(vm *lua.LState, agent lua.LValue, m *moment) (move behaviors.Proposal) {
	vm.Push(agent)
	for _, x := range [...]float64{m.Dt, m.ammo, m.Self.Health} {
		vm.Push(lua.LNumber(x))
	}
	for _, b := range [...]bool{m.Enemy.Visible, m.Enemy.Known, m.Cover.Found, m.Self.Hidden} {
		vm.Push(lua.LBool(b))
	}
	for _, point := range [...][2]float64{m.Self.Position, m.Self.Facing, m.Enemy.Position, m.Cover.Next} {
		vm.Push(lua.LNumber(point[0]))
		vm.Push(lua.LNumber(point[1]))
	}
	vm.Call(vm.GetTop()-1, 6)
	result := func(i int) float64 { return float64(vm.Get(i).(lua.LNumber)) }
	move.Activation, move.Action = result(1), behaviors.Action(result(2))
	move.Vector[0], move.Vector[1], move.Face[0], move.Face[1] = result(3), result(4), result(5), result(6)
	vm.SetTop(0)
	return move
}
