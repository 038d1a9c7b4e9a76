package view

type status struct{}
