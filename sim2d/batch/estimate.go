package batch

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

const confidence = 0.95

// Estimate is a mean with its 95% confidence interval, which one run does not give. That is Wilson's for the shares
// alive and passed. For the rest it is Student's, and stops at 0, as they do.
type Estimate struct {
	Mean   float64  `json:"mean"`
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
	Margin *float64 `json:"margin"` // from the mean to the farther end
}

func estimate(records []record, metric string) Estimate {
	values := make([]float64, len(records))
	for i, r := range records {
		values[i] = r.metric(metric)
	}
	switch {
	case len(values) == 1:
		return Estimate{Mean: values[0]}
	case isShare(metric):
		return wilson(values)
	case slices.Min(values) == slices.Max(values): // with no rounding error for a spread
		return around(values[0], 0)
	}
	n := float64(len(values))
	var sum, squares float64
	for _, value := range values {
		sum += value
	}
	for _, value := range values {
		squares += (value - sum/n) * (value - sum/n)
	}
	return around(sum/n, studentsT(n-1)*math.Sqrt(squares/(n-1)/n))
}

func around(mean, margin float64) Estimate {
	return Estimate{mean, new(max(mean-margin, 0)), new(mean + margin), &margin}
}

func isShare(metric string) bool { return metric == "alive" || metric == "passed" }

// wilson estimates the share of ones. Its interval keeps a width when all values agree, and stays within 0 and 1.
func wilson(values []float64) Estimate {
	n, ones, z := float64(len(values)), 0.0, math.Sqrt2*math.Erfinv(confidence)
	for _, value := range values {
		ones += value
	}
	share, centre, reach := ones/n, (ones+z*z/2)/(n+z*z), z*math.Sqrt(ones*(n-ones)/n+z*z/4)/(n+z*z)
	low, high := centre-reach, centre+reach
	switch ones { // with no rounding error
	case 0:
		low = 0
	case n:
		high = 1
	}
	return Estimate{share, &low, &high, new(max(share-low, high-share))}
}

// studentsT is the half-width of the interval in standard errors. Package distuv has it too, but brings in all of
// linear algebra, which is slow to compile.
func studentsT(freedom float64) float64 {
	x := mathext.InvRegIncBeta(freedom/2, 0.5, 1-confidence)
	return math.Sqrt(freedom * (1 - x) / x)
}
